// Together these are larger than all the other functions' libraries, and are loaded only by a query that calls them.
export { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
export { default as xpath } from "xpath";
