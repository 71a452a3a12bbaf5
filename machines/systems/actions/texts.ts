export const actionsTexts = {
  acted: 'You {action}.',
};
