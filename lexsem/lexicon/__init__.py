"""Entries, cues and labels as types; explanations; exports."""
