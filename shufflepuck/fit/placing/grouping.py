"""Which runs share a camera and an origin. The more that do, the better each is placed."""

import itertools
from collections.abc import Iterator

import numpy as np

from shufflepuck.fit.placing.rail_search import bounces_per_rail
from shufflepuck.fit.placing.survey import Draft, Survey
from shufflepuck.fit.samples import Indices
from shufflepuck.table import Table

_ENOUGH = 2  # bounces on each rail, for a file to be placed by itself
_OWN_ORIGINS = 1.5  # if runs show this many times the bounces one by one as together, their origins differ
_NEARLY_ALL = 0.9  # of the bounces that files show one by one: one camera must explain this many


def drafts_of(surveys: list[Survey], table: Table) -> Iterator[tuple[Survey, Draft]]:
    """There is a survey for each file. Those with few bounces, such as clips of one shot, may be joined."""
    sparse = []
    for survey in surveys:
        origins, rails = _origins_and_rails(survey)
        if bounces_per_rail(rails).min() >= _ENOUGH:
            yield survey, survey.draft(origins, rails)
        else:
            sparse.append((survey, origins, rails))
    for _, alike in itertools.groupby(sorted(sparse, key=_kind), _kind):
        group = list(alike)
        shared = _shared_draft(group, table) if len(group) > 1 else None
        if shared:
            yield shared
        else:
            yield from ((survey, survey.draft(origins, rails)) for survey, origins, rails in group)


def _kind(searched: tuple[Survey, Indices, Indices]) -> tuple[bool, tuple[int, int]]:
    [recording] = searched[0].recordings
    return recording.length_unit is None, (0, 0) if recording.still is None else recording.still.size


def _origins_and_rails(survey: Survey) -> tuple[Indices, Indices]:
    """A file's runs share an origin, unless a tracker has given each its own."""
    together, apart = np.zeros(len(survey.runs), int), np.arange(len(survey.runs))
    rails = survey.rails(together)
    enough = _OWN_ORIGINS * np.count_nonzero(rails >= 0)
    if len(apart) > 1 and len(rails) > enough and survey.recordings[0].corners is None:
        own_rails = survey.rails(apart)
        if np.count_nonzero(own_rails >= 0) > enough:
            return apart, own_rails
    return together, rails


def _shared_draft(group: list[tuple[Survey, Indices, Indices]], table: Table) -> tuple[Survey, Draft] | None:
    """With one origin if that will do, or else with the origins that each file has by itself."""
    joint = Survey([survey.recordings[0] for survey, _, _ in group], table)
    firsts = np.cumsum([0] + [origins.max() + 1 for _, origins, _ in group])
    own_origins = np.concatenate([first + own for first, (_, own, _) in zip(firsts, group, strict=False)])
    choices = [np.zeros(len(joint.runs), int)]
    if len(own_origins) == len(joint.runs) and joint.recordings[0].still is None:
        choices.append(own_origins)
    bounces = sum(np.count_nonzero(rails >= 0) for _, _, rails in group)
    for origins in choices:
        draft = joint.draft(origins, joint.rails(origins))
        has_corners = joint.recordings[0].corners is not None
        if has_corners or draft.adjustment.is_on_line.sum() >= _NEARLY_ALL * bounces:
            return joint, draft
    return None
