export * from './runtime';
export * from './organisation';
export * from './protocols';
export * from './testing';
export * from './testing/compare';
export * from './testing/protocols/index';
export * from './testing/temporal';
export * from './report';
