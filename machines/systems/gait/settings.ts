import * as f from '../../engine/settings/fields.js';

function pace(base: number, rested: number) {
  return f.section({
    base: f.setting(f.amount, base, 'The speed with no stamina.'),
    rested: f.setting(f.amount, rested, 'The speed that full stamina adds to `base`. Less stamina adds less.'),
  });
}

const speed = f.section({
  walk: f.group(pace(100, 50), 'Walking speed.'),
  run: f.group(pace(150, 125), 'Running speed.'),
  incapacitated: f.setting(f.amount, 100, 'The walking and the running speed of an incapacitated character.'),
});

function gait(walkShare: number, runShare: number, noise: number, acceleration: number, drain = 0) {
  return {
    walkShare: f.setting(
      f.multiplier,
      walkShare,
      'The speed of the gait is this share of the walking speed, plus `runShare` of the running speed.',
    ),
    runShare: f.setting(f.multiplier, runShare, 'The share of the running speed in the speed of the gait.'),
    drain: f.setting(f.amount, drain, 'Stamina spent each second.'),
    drains: f.setting(
      f.map(f.signed),
      {},
      'What the gait takes from other gauges each second, by the name of the gauge.',
    ),
    noise: f.setting(f.amount, noise, 'How loud the gait is. By default a sprint is 1.'),
    acceleration: f.setting(
      f.amount,
      acceleration,
      "For your game's physics. vitalchart only passes it on in the view.",
    ),
    deceleration: f.setting(f.amount, 2000, "For your game's physics. vitalchart only passes it on in the view."),
    friction: f.setting(f.amount, 8, "For your game's physics. vitalchart only passes it on in the view."),
  };
}

export const exertionLimits = {
  minimum: f.setting(f.percent, 0, 'The percentage of stamina needed to start.'),
  cooldown: f.setting(f.duration, 0, 'How long after it ends the character must wait to start it again.'),
};

const gaits = f.section({
  idle: f.group(f.section(gait(0, 0, 0, 2000)), 'Standing still.'),
  sneak: f.group(f.section(gait(0.4, 0, 0.1, 1000)), 'Sneaking, and any movement while prone.'),
  crouchWalk: f.group(f.section(gait(0.5, 0, 0.2, 1200)), 'Any movement while crouching.'),
  walk: f.group(f.section(gait(1, 0, 0.4, 2000)), 'Walking.'),
  jog: f.group(f.section(gait(0.5, 0.5, 0.7, 2200)), 'Jogging.'),
  sprint: f.group(f.section({ ...gait(0, 1, 1, 2500, 3.5), ...exertionLimits }), 'Sprinting.'),
});

const steps = f.section({
  run: f.setting(f.period, 200, 'The time a run step takes on terrain of cost 1.'),
  walk: f.setting(f.period, 400, 'The time a walk step takes on terrain of cost 1.'),
  cost: f.setting(f.amount, 1, 'The stamina a run step spends on terrain of cost 1.'),
});

const footfalls = f.section({
  surfaces: f.setting(
    f.map(f.multiplier),
    {},
    "What each surface multiplies a footfall's loudness by. A surface that is not listed counts as 1.",
  ),
  landing: f.setting(f.amount, 1, 'How loud a landing is.'),
});

export const gaitSettings = {
  speed: f.group(speed, 'Walking and running speed, in whatever units your game uses.'),
  gaits: f.group(gaits, 'The ways to move.'),
  steps: f.setting(
    steps.nullable(),
    null,
    'Movement by tiles, in which the command `step` replaces `move`. With null, movement is free.',
  ),
  footfalls: f.group(footfalls, 'The loudness of footsteps and landings.'),
};
