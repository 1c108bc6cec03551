ArenaHelper.init = (participants, settings) => {
  ArenaHelper.log("tick", { mover: participants.get(0, 0).name });
  if (settings.rules.mode === "Abort") return ArenaHelper.postAbort("Rules", "no good");
  participants.forEach((participant) => participant.addScore(1));
  ArenaHelper.postDone();
};
