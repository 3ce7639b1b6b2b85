// The service worker leads here from a language that is not stored, and names the page in `to`.
import { byId } from "../ui/dom.js";

const wanted = new URLSearchParams(location.search).get("to") ?? "";
// After "./", whatever the address holds is a path on this site.
byId("carry-on").setAttribute("href", `.././${wanted}${location.hash}`);
