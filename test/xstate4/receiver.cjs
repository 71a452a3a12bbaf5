// The receiver is written for browsers, and Node 20 has no WebSocket of its own.
globalThis.WebSocket ??= require('ws').WebSocket;

exports.createWebSocketReceiver = require('@xstate/inspect').createWebSocketReceiver;
exports.xstateVersion = require('xstate/package.json').version;
