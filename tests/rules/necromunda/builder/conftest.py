import pytest

from tests.support.builder_sites import Sites


@pytest.fixture
async def munda(club):
    """The Iron Saints are kept in Munda Manager, with 100 credits: Ana 200, Bo 120 and Dax 60."""
    site = Sites()
    await club.order.confirms("gang import", file=site.file())
    return site
