"""Readers of formats that earlier releases stored."""
