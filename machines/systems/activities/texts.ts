export const activitiesTexts = {
  begun: 'Under way: {activity}.',
  completed: 'Finished: {activity}.',
};

export const activitiesVetoes = {
  'activity.*': 'You are busy: {reason}.',
  'target.disabled': 'That cannot be done to them.',
  'targetOf.*': 'Someone is busy with you: {reason}.',
};
