import pytest

from domain.kernel.errors import BadInput
from infra.settings import Settings


def test_variables_are_read_as_people_type_them():
    settings = Settings.from_environment(
        {
            "SHIGUAN_RATE_LIMITS": " OFF\r",
            "SHIGUAN_LOG_LEVEL": "Debug",
            "SHIGUAN_PUBLIC_URL": "https://sgs.example.org/",
            "SHIGUAN_TRUSTED_PROXIES": "127.0.0.1, 10.0.0.0/8,",
            "SHIGUAN_DATABASE_POOL_SIZE": "",
        }
    )
    assert settings == Settings(
        rate_limits=False,
        log_level="debug",
        public_url="https://sgs.example.org",
        trusted_proxies=("127.0.0.1", "10.0.0.0/8"),
    )


def test_a_child_process_gets_the_same_settings():
    settings = Settings(rate_limits=False, notice_allow=("mailto", "ntfys"), stall_seconds=1.5)
    assert Settings.from_environment(settings.to_environment()) == settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SHIGUAN_RATE_LIMITS", "maybe"),
        ("SHIGUAN_LOG_FORMAT", "xml"),
        ("SHIGUAN_DATABASE_POOL_SIZE", "1"),
        ("SHIGUAN_PUBLIC_URL", "sgs.example.org"),
        ("SHIGUAN_TRUSTED_PROXIES", "*"),
        ("SHIGUAN_REDIS_URL", "redis://:hunter2@localhost:port"),
    ],
)
def test_a_bad_value_names_its_variable_and_no_password(name, value):
    with pytest.raises(BadInput, match=name) as caught:
        Settings.from_environment({name: value})
    assert "hunter2" not in str(caught.value)
