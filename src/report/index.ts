export { toMermaid, type MermaidOptions } from './mermaid';
export { viewOnFailure } from './viewer/on-failure';
export { writeViewer } from './viewer/write-viewer';
