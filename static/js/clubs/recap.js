// The Copy and Share buttons of a night's recap.
import { offerSharing } from "../shared/sharing.js";

offerSharing(document);
