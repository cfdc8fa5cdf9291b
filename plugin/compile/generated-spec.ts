/** Generated specs end in `.js`, since Playwright's file filter reads the source maps of no other kind. */
export const GENERATED_SPEC = /\.scenario\.ya?ml\.js$/;
