// Loaded lazily as one module: in a bundle, a dynamic import of a CommonJS package has no named exports.
export { DirectedGraph } from "graphology";
export { stronglyConnectedComponents } from "graphology-components";
