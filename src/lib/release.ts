/** This release. A test holds it equal to the version in package.json. */
export const RELEASE = '1.1.0';
