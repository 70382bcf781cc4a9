"""The bar's Effort button, which gathers the uses of extra effort that are switched on."""

from tracker.engine.encounter import Id
from tracker.engine.views import Offer
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.effort_cost import may_spend_effort
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS


@TURN_OFFERS.hook()
def _effort_button(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if not fight.encounter.switches:  # The first paint then imports none of these.
        return bar
    from tracker.gurps.variants.house_rules.effort_surges import push_harder, surge, uses
    from tracker.gurps.variants.house_rules.extra_power import boost_power, powers
    from tracker.gurps.variants.house_rules.multi_task import multi_task

    offers = [Offer(each.label, surge(who, each.key), each.detail) for each in uses(fight)]
    for asking in (push_harder, boost_power, multi_task):
        if asking.offered(fight) and (asking is not boost_power or powers(fight, {"who": who})):
            offers.append(Offer(f"{asking.label}…", asking.partly(who=who), asking.summary))
    if not offers or not may_spend_effort(fight, who):
        return bar
    return [*bar, Offer("Effort", tip="Extra effort (Screen p. 9)", more=tuple(offers))]
