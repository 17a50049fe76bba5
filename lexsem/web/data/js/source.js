// Where answers come from: the server, or the data inside a report. Both take the same calls.

import * as packed from "sources/packed";
import * as server from "sources/server";

export const isLive = document.body.dataset.source === "server";
export const { ask, judge, resume } = isLive ? server : packed;
