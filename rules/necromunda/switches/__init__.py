"""The switches that the rules of a gang's own affairs read. They import none of those rules."""
