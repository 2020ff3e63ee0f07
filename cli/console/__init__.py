"""The browser console: a viser scene beside a panel of controls."""
