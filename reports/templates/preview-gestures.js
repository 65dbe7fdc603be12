// Dragging, scrolling and keys, as changes of the camera and the sun.
/* global change, controlOf, session, setKeys, settingOf */
/* exported drawSun, watchGestures */
"use strict";

const DEGREES_ACROSS = 180; // For a drag over the picture's width.
const DEGREES_A_KEY = 5;
const ZOOM_A_KEY = 1.2;
const PIXELS_A_DOUBLING = 600; // Of the wheel.
const PAUSE = 500; // Milliseconds after which keys and the wheel begin another step to undo.
const DOME = 40; // Its radius in preview.html.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RADIAN = Math.PI / 180;

const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
const rounded = (value, digits = 1) => String(Number(value.toFixed(digits)));
const bearing = (degrees) => rounded(((degrees % 360) + 360) % 360);
const numberOf = (side, key) => Number(settingOf(side, key));
const pointOf = (side, key) => settingOf(side, key)?.match(/[^\s,[\]]+/g).map(Number);
const pointText = (point) => `[${point.map((part) => rounded(part, 4)).join(", ")}]`;
/** The keys among these that have a value, each set back to its default. */
const unset = (side, ...keys) => Object.fromEntries(keys.filter((key) => settingOf(side, key)).map((key) => [key, false]));

/** Where the camera stands, as seen from what it looks at. A camera on its orbit has no `distance`. */
function orbitOf(side) {
  const position = pointOf(side, "camera.position");
  if (!position) return { azimuth: numberOf(side, "camera.azimuth"), elevation: numberOf(side, "camera.elevation") };
  const pivot = pointOf(side, "camera.look_at") ?? [0, 0, 0];
  const [x, y, z] = position.map((part, axis) => part - pivot[axis]);
  return { azimuth: Math.atan2(x, y) / RADIAN, elevation: Math.atan2(z, Math.hypot(x, y)) / RADIAN, distance: Math.hypot(x, y, z), pivot };
}

// Each of these three notes how things stand, and gives the keys for a move from there.

function turning(side) {
  const { orbits, spins } = session.status.panes[side];
  if (spins) {
    const [longitude, latitude, zoom] = ["view.longitude", "view.latitude", "camera.zoom"].map((key) => numberOf(side, key));
    const freed = unset(side, "camera.aim");
    return (right, down) => ({
      ...freed,
      "view.longitude": rounded(Number(bearing(longitude - right / zoom + 180)) - 180),
      "view.latitude": rounded(clamp(latitude + down / zoom, -90, 90)),
    });
  }
  if (!orbits) return () => ({});
  const { azimuth, elevation, distance, pivot } = orbitOf(side);
  if (!distance) {
    return (right, down) => ({ "camera.azimuth": bearing(azimuth + right), "camera.elevation": rounded(clamp(elevation + down / 2, 0, 90)) });
  }
  const freed = unset(side, "camera.from", "camera.height");
  return (right, down) => {
    const [around, up] = [(azimuth + right) * RADIAN, clamp(elevation + down / 2, -89, 89) * RADIAN];
    const way = [Math.sin(around) * Math.cos(up), Math.cos(around) * Math.cos(up), Math.sin(up)];
    return { ...freed, "camera.position": pointText(way.map((part, axis) => pivot[axis] + distance * part)) };
  };
}

function zooming(side) {
  const zoom = numberOf(side, "camera.zoom");
  return (doublings) => ({ "camera.zoom": rounded(clamp(zoom * 2 ** doublings, ...controlOf(side, "camera.zoom").bounds), 3) });
}

function lighting(side) {
  const [azimuth, elevation] = [numberOf(side, "sun.azimuth"), numberOf(side, "sun.elevation")];
  const freed = unset(side, "sun.time");
  return (right, down) => ({ ...freed, "sun.azimuth": bearing(azimuth + right), "sun.elevation": rounded(clamp(elevation - down, -90, 90)) });
}

/** The bearing that is up on the sun's dial: the way that the camera looks. */
const headingOf = (side) => (session.status.panes[side].orbits ? orbitOf(side).azimuth + 180 : 0);

function drawSun(side, dial) {
  const [azimuth, elevation] = [numberOf(side, "sun.azimuth"), numberOf(side, "sun.elevation")];
  const place = (name, [x, y], degrees, radius) => {
    const angle = (degrees - headingOf(side)) * RADIAN;
    dial.querySelector(name).setAttribute(x, radius * Math.sin(angle));
    dial.querySelector(name).setAttribute(y, -radius * Math.cos(angle));
  };
  const radius = DOME * Math.min(1 - elevation / 90, 1);
  place(".disc", ["cx", "cy"], azimuth, radius);
  place("line", ["x2", "y2"], azimuth, radius);
  place("text", ["x", "y"], 0, 0.75 * DOME);
  dial.ariaValueNow = bearing(azimuth);
  dial.ariaValueText = `azimuth ${bearing(azimuth)}°, elevation ${rounded(elevation)}°`;
}

function watchGestures(side, picture, dial) {
  const send = (values, gesture) => Object.keys(values).length > 0 && change((state) => setKeys(state, side, values), { gesture, side });

  let run = null; // Of keys or of the wheel.
  const nudge = (kind, right, down = 0) => {
    const goesOn = run?.kind === kind && session.gesture === run && performance.now() - run.time < PAUSE;
    if (!goesOn) run = { kind, move: kind(side), right: 0, down: 0 };
    Object.assign(run, { right: run.right + right, down: run.down + down, time: performance.now() });
    send(run.move(run.right, run.down), run);
  };

  const onDrag = (target, begin) => {
    target.onpointerdown = (start) => {
      if (start.button !== 0) return;
      const keysAt = begin(start);
      target.setPointerCapture(start.pointerId);
      target.onpointermove = (event) => event.pointerId === start.pointerId && send(keysAt(event), start);
      if (target === dial) target.onpointermove(start);
    };
    target.onlostpointercapture = () => (target.onpointermove = null);
  };
  onDrag(picture, (start) => {
    const move = (start.shiftKey ? lighting : turning)(side);
    const scale = DEGREES_ACROSS / picture.clientWidth;
    return (event) => move((event.clientX - start.clientX) * scale, (event.clientY - start.clientY) * scale);
  });
  onDrag(dial, () => {
    const [move, heading, box] = [lighting(side), headingOf(side), dial.getBoundingClientRect()];
    const [azimuth, elevation] = [numberOf(side, "sun.azimuth"), numberOf(side, "sun.elevation")];
    return ({ clientX, clientY }) => {
      const [x, y] = [clientX - box.left, clientY - box.top].map((part) => ((100 * part) / box.width - 50) / DOME);
      return move(heading + Math.atan2(x, -y) / RADIAN - azimuth, elevation - 90 * Math.max(1 - Math.hypot(x, y), 0));
    };
  });

  picture.addEventListener("wheel", (event) => {
    const pixelsALine = 30;
    event.preventDefault();
    nudge(zooming, (-event.deltaY * (event.deltaMode === 0 ? 1 : pixelsALine)) / PIXELS_A_DOUBLING);
  }, { passive: false });

  picture.onkeydown = dial.onkeydown = (event) => {
    const zoom = { "+": 1, "=": 1, "-": -1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(zoom || ARROWS[event.key])) return;
    event.preventDefault();
    if (zoom) return nudge(zooming, zoom * Math.log2(ZOOM_A_KEY));
    const [right, down] = ARROWS[event.key].map((part) => part * DEGREES_A_KEY);
    // The keys move the camera, where a drag moves the ground.
    if (event.shiftKey || event.currentTarget === dial) nudge(lighting, right, down);
    else nudge(turning, -right, -down);
  };
}
