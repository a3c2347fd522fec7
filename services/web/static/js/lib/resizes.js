/**
 * Calls `react` in the frame after any of the elements has been laid out or resized. A reaction
 * within the same frame could resize them again, which browsers report as an error.
 * @param {Element[]} elements
 * @param {() => void} react
 * @returns {() => void} Stops watching.
 */
export function watchSizes(elements, react) {
  let frame = 0;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(react);
  });
  for (const element of elements) observer.observe(element);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
  };
}
