"""Reversing what the journal holds, within the limits that every record must keep."""
