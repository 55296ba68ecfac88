// The cash table's one script. As two, each would come joined with its own copy of the table's modules.
import "../home_games/table-page.js";
import "./table.js";
