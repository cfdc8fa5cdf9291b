export const CLASSIFICATION_SCHEMA = 'provewright.classification.v1';

/** In the order in which a person should look at them. */
export const CLASSES = ['product_defect', 'unknown', 'test_defect', 'test_drift', 'environment', 'flaky'] as const;

export type FailureClass = (typeof CLASSES)[number];
