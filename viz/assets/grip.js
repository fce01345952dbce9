// On a phone, the grip over the panel: a drag sets the panel's height, and a tap switches between low and high.

import { byId } from "./dom.js";

/** The panel's heights, as shares of the room under the header. */
const [LOWEST, LOW, HIGH] = [0.08, 0.31, 0.72];
/** A finger that moves fewer pixels than this is tapping. */
const STILL = 6;

export function prepareGrip() {
  const [grip, main] = [byId("grip"), document.querySelector("main")];
  let [share, start, dragged] = [LOW, null, false];
  const resize = (next) => {
    share = Math.min(Math.max(next, LOWEST), HIGH);
    main.style.setProperty("--panel", `${100 * share}%`);
  };
  grip.onpointerdown = (event) => {
    [start, dragged] = [{ y: event.clientY, share }, false];
    grip.setPointerCapture(event.pointerId);
  };
  grip.onpointermove = (event) => {
    if (!start) return;
    dragged ||= Math.abs(event.clientY - start.y) > STILL;
    if (dragged) resize(start.share + (start.y - event.clientY) / main.clientHeight);
  };
  grip.onlostpointercapture = () => (start = null);
  grip.onclick = () => {
    if (!dragged) resize(share < (LOW + HIGH) / 2 ? HIGH : LOW);
    dragged = false;
  };
}
