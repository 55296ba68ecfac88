// The page on which a member turns on notifications and copies their calendar feed.
import { byId } from "../shared/dom.js";
import { offerNotifications } from "../shared/push.js";
import { offerSharing } from "../shared/sharing.js";

offerNotifications(byId("push-offer").dataset.player ?? "");
offerSharing(document);
