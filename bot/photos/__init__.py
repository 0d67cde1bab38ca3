"""Turning what people attach into photos that are fit to keep, and making those smaller to send."""
