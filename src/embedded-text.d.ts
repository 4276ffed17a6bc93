// Imports that scripts/build/embedded-text.mjs turns into strings.

declare module '*?text' {
  const text: string;
  export default text;
}

declare module '*?browser' {
  const script: string;
  export default script;
}
