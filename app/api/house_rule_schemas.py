"""Written house rules as the API takes and gives them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.engine.state import EffectKind


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ConditionBody(_Part):
    of: Literal["unit", "other"] = Field("unit", description="The unit affected, or the one that it acts on or faces.")
    kind: Literal["trait", "marker", "terrain", "circumstance"]
    value: str = Field(description="An id from the vocabulary. The marker `own` is this rule's.")
    negated: bool = False


class EffectBody(_Part):
    kind: EffectKind
    term: str = Field(description="The id of one of the vocabulary's terms of that kind.")
    amount: int = Field(0, ge=-12, le=12, description="0 for `forbid`, and for nothing else.")


class HouseRuleBody(_Part):
    id: str = Field("", description="Such as `hr-downhill`, which is cited in capitals. Left out, made from the name.")
    name: str = Field(min_length=1, max_length=80)
    text: str = Field("", max_length=1000)
    marker: str = Field("", max_length=30, description="The label of a marker that the referee can put on units.")
    when: list[ConditionBody] = Field([], max_length=8, description="All must hold.")
    at_least: float | None = Field(None, ge=0, le=5000, description="The range to the other unit.")
    at_most: float | None = Field(None, ge=0, le=5000)
    effect: EffectBody


class NewHouseRuleBody(_Part):
    game: str
    rule: HouseRuleBody


class WordedRule(BaseModel):
    cited_as: str
    sentence: str = Field(description="What the rule does, worded by Sandtable.")
    rule: HouseRuleBody


class HouseRuleInfo(WordedRule):
    id: str
    revision: int
    game: str


class NewHouseRuleInfo(HouseRuleInfo):
    token: str | None = Field(description="Owns the rule. Null if it went to an account.")


class RuleInPlay(WordedRule):
    on: bool


class TermInfo(BaseModel):
    kind: EffectKind
    id: str
    words: str
    help: str
    other: str = Field(description="What the other unit is called. If blank, no condition can be about one.")
    ranged: bool
    circumstances: dict[str, str]


class VocabularyInfo(BaseModel):
    terms: list[TermInfo]
    traits: dict[str, str]
    terrain: dict[str, str]
    markers: dict[str, str]
    range_in: str
