"""Where photos are kept, and which messages show them."""
