// Most runs read no frontmatter, and an import would cost each of them the library's start-up.
// `require` is the one way to load it later that is synchronous and that the bundler follows.

/** @returns {typeof import('yaml')} */
exports.yaml = () => require('yaml');
