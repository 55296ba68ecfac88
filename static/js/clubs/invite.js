// The page with a club's join link.
import { offerSharing } from "../shared/sharing.js";

offerSharing(document);
