// The toolkit reads this when it is imported, and otherwise falls back to the public API.
process.env.GITHUB_API_URL = 'http://127.0.0.1:9';
