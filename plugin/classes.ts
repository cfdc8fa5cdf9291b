// Who or what is at fault.

/** In the order in which a person should look at them. */
export const CLASSES = ['product_defect', 'unknown', 'test_defect', 'test_drift', 'environment', 'flaky'] as const;

export type FailureClass = (typeof CLASSES)[number];

/** `suspect` stands for flaky tests whose failed attempt had evidence against the product. */
export type FailOn = FailureClass | 'suspect';
