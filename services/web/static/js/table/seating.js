/**
 * Where the seats go when `bottom` sits at the near edge. Turns run counter-clockwise: up the
 * right side, along the top and down the left. Each list is in turn order.
 * @template {{seat: number}} Seat
 * @param {Seat[]} seats
 * @param {number} bottom
 */
export function seating(seats, bottom) {
  const index = seats.findIndex(({ seat }) => seat === bottom);
  const others = [...seats.slice(index + 1), ...seats.slice(0, index)];
  const side = Math.min(2, Math.floor(others.length / 3));
  return {
    near: seats[index],
    right: others.slice(0, side),
    top: others.slice(side, others.length - side),
    left: others.slice(others.length - side),
  };
}

/**
 * The view with some fields of one seat changed.
 * @template {{seats: {seat: number}[]}} View
 * @param {View} view
 * @param {number | undefined} seat
 * @param {(seat: View["seats"][number]) => Partial<View["seats"][number]>} change
 * @returns {View}
 */
export function withSeat(view, seat, change) {
  return { ...view, seats: view.seats.map((each) => (each.seat === seat ? { ...each, ...change(each) } : each)) };
}
