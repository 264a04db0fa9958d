// The planner's page: last turn's replay, this turn's orders, and sending them.

import { byId, fill, pageData } from "./dom.js";
import { Planning } from "./planning.js";
import { Replay } from "./replay.js";
import { Scene } from "./scene.js";
import { showOrders } from "./send.js";
import { Stage } from "./stage.js";
import { setUpTabs } from "./tabs.js";
import { Timeline } from "./timeline.js";

function startPlanner(data) {
  const stage = new Stage(data);
  const timeline = new Timeline(data.increments);
  const scene = new Scene(data.scenes[0], stage.board);
  const replay = new Replay(stage, timeline, byId("replay"));
  const planning = new Planning(stage, timeline, scene, data.plan, update);
  const openTab = setUpTabs((name) => {
    if (name === "replay") replay.open(scene, timeline.last);
    else planning.open();
    if (name === "replay") stage.camera.frame(scene.extent());
    update();
  });

  function update() {
    const count = Object.keys(planning.force.draft.orders.units).length;
    fill(byId("count"), count > 0 && String(count));
    if (byId("send").hidden) return;
    showOrders(planning.force, (id) => {
      openTab("orders");
      planning.choose(id);
    });
  }

  openTab("orders");
  const zones = planning.force.setUpGround();
  stage.camera.frame([...scene.extent(), ...data.plan.units.map(({ hex }) => hex), ...zones]);
}

startPlanner(pageData());
