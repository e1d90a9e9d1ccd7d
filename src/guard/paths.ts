export { expandHome, parentOf, resolvePath, segmentsBelow } from '../lib/portable-path.js';
