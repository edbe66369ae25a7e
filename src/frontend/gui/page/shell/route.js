// Changing the address from within a screen.

/**
 * Puts an address in place of the present one, and leaves the screen as it is.
 * @param {string} address
 */
export const rewrite = (address) => history.replaceState(null, "", address);

/** Builds the screen of the present address afresh. */
export const rebuild = () =>
  dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
