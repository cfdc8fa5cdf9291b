export type { ProvewrightOptions, ProvewrightTestOptions, Role } from './config/options';
export type { AppiumOptions } from './config/phones';
export { withProvewright } from './config/with-provewright';
export { expect } from './evidence/spec-hooks';
export { test } from './evidence/spec-test';
export type { Target } from './format/target';
export { defineStep, type CustomStep } from './steps/define-step';
