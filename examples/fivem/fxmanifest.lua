fx_version 'cerulean'
game 'gta5'

description 'Stamina, hunger, bonds and custody, by vitalchart'
node_version '22'
-- State bags need it.
dependency '/onesync'

server_script 'dist/server.js'
client_script 'client/main.js'
