"""The console's HTML, CSS and JavaScript. Start with main.js."""
