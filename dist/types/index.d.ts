export * from './apps/library/index.js';
