"""The rules that begin with the Uprising's last phase."""
