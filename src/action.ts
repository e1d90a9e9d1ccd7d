import { main } from './github/main.js';

process.exitCode = await main(process.env);
