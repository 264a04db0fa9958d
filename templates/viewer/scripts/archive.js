// One turn in the archive. The address ends in the seat that is shown: #german, or #german/play.

import { byId, pageData } from "./dom.js";
import { Replay } from "./replay.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";
import { setUpTabs } from "./tabs.js";
import { Timeline } from "./timeline.js";

function startArchive(data) {
  const stage = new Stage(data);
  const timeline = new Timeline(data.increments);
  const scenes = data.scenes.map((scene) => new Scene(scene, stage.board));
  const replay = new Replay(stage, timeline, byId("replay"));
  const seats = [...document.querySelectorAll("button[data-seat]")];

  function show(scene, now) {
    const hash = `#${encodeURIComponent(scene.seat)}`;
    history.replaceState(null, "", hash);
    for (const link of document.querySelectorAll("a[rel]")) link.hash = hash;
    for (const seat of seats) seat.setAttribute("aria-pressed", seat.dataset.seat === scene.seat);
    const sequel = document.body.dataset.sequel;
    replay.open(scene, now, () => sequel && location.assign(`${sequel}${hash}/play`));
  }

  for (const seat of seats) {
    const scene = scenes.find((scene) => scene.seat === seat.dataset.seat);
    seat.onclick = () => show(scene, timeline.now);
  }
  setUpTabs()("replay");
  const [name, playing] = location.hash.slice(1).split("/");
  const first = scenes.find(({ seat }) => encodeURIComponent(seat) === name) ?? scenes[0];
  show(first, timeline.last);
  stage.camera.frame(scenes.flatMap((scene) => scene.extent()));
  if (playing) timeline.play();
}

startArchive(pageData());
