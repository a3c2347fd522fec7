const SETTLE_MS = 400;

let timer = 0;
let lastShown = -Infinity;

/**
 * Rewrites the address bar, at once or after a burst: Safari throws at a page that does it often.
 * @param {string} address
 */
export function showAddress(address) {
  const show = () => {
    lastShown = performance.now();
    history.replaceState(history.state, "", address);
  };
  clearTimeout(timer);
  const wait = lastShown + SETTLE_MS - performance.now();
  if (wait > 0) timer = setTimeout(show, wait);
  else show();
}
