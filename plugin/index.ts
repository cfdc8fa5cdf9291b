export { expect, test } from '@playwright/test';
export type { ProvewrightOptions, ProvewrightTestOptions, Role } from './config/options';
export { withProvewright } from './config/with-provewright';
export type { Target } from './format/target';
export { defineStep, type CustomStep } from './steps/define-step';
