from tests.browser.play.test_together import friends, SUBSCRIPTION
from tests.browser.play.test_layout import LONG_NAMES, FAULTS
from tests.browser.play.situations import *
from tests.browser.table_page import *
from tables.models.avatars import avatar_of
import json
def shot(p,n): p.page.screenshot(path=f"/tmp/together-shots/{n}.png")
def test_felt(fake_table):
    for size in (SMALL_PHONE, DESKTOP):
        player, table = fake_table(size, reduced_motion="reduce")
        table.send("avatars", avatars={str(i): dict(emoji=avatar_of(i,"","").emoji, colour=avatar_of(i,"","").colour) for i in range(10)})
        for n,(game,seats,sit) in enumerate([("holdem",10,everyone_bets),("omaha6",7,everyone_shows),("holdem",6,lambda t:t)]):
            sit(table.open(game,seats,**({"names":LONG_NAMES} if n==1 else {}))).show()
            if n!=1:
              for i in "035": table.send("reaction",player=i,reaction="laugh")
            table.show(); shot(player,f"felt{size[0]}-{n}"); table.wait(3000)
def test_pages(friends, site):
    ann,ben=friends
    ann.press("Host"); ann.press("Voice call"); ann.page.locator("#call-link").fill("meet.example.com/a"); shot(ann,"d-pin"); ann.press("Pin it")
    ben.press("Menu"); ben.page.get_by_role("link",name="Join the voice").wait_for(); shot(ben,"p-menu")
    cdp=ben.page.context.new_cdp_session(ben.page); regs=[]
    cdp.on("ServiceWorker.workerRegistrationUpdated", lambda e: regs.extend(e["registrations"])); cdp.send("ServiceWorker.enable")
    ben.page.context.grant_permissions(["notifications"])
    ben.page.route("**/notifications/on/", lambda r: r.fulfill())
    ben.page.get_by_label("Notify me").check(); ben.page.wait_for_timeout(2500)
    w=ben.page.context.service_workers[0]
    w.evaluate("() => { const s=registration.showNotification.bind(registration); registration.showNotification=(...a)=>{self.shown=a; return s(...a).catch(e=>self.err=String(e))} }")
    cdp.send("ServiceWorker.deliverPushMessage",dict(origin=site.url,registrationId=regs[-1]["registrationId"],data=json.dumps(dict(title="Your turn",text="F",path="/",tag="t",icon="/static/icons/icon-192.png"))))
    ben.page.wait_for_timeout(1500); print("SHOWN", w.evaluate("[self.shown,self.err]"))
    ben.press("Close"); ben.press("Chat and log"); shot(ben,"p-chat"); shot(ann,"d-table")
    ben.page.goto(site.url+"/account/avatar/"); shot(ben,"p-avatar")
    ben.page.goto(site.url+"/tournaments/new/"); ben.page.locator("main form button.primary").last.click(); ben.press("Close"); ben.press("Register"); ben.page.get_by_text("You are registered").wait_for()
    ben.press("Voice call"); ben.page.locator("#call-link").fill("discord.example/a"); ben.press("Pin it"); ben.page.get_by_role("link",name="Join the voice").wait_for()
    ben.page.screenshot(path="/tmp/together-shots/p-tourney.png",full_page=True)
