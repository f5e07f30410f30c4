// Installs and builds the workspace with nothing but Node and npm.
import { setUp } from './workspace.mjs'

setUp()
