import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect
from support.projects import COMMAND


@pytest.fixture(scope="module")
def server(sample):
    models = [f"--model={sample}/results/{name}/model" for name in ("translate/ru-vi/best", "translit/hy/paper")]
    command = [*COMMAND, "serve", "--port", "0", *models]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        url = next(found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            yield client
        process.terminate()
        logged = process.stdout.read()
    assert "barev" not in logged and "Traceback" not in logged


def translit(server, text, **more):
    return server.post("/api/translit", json={"text": text, "model": "hy", **more})


def test_requests_at_once_each_get_their_own_answer(server):
    repeats = [1, 2, 3000, *range(3, 30)]
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(lambda n: translit(server, "barev dzez\n" * n, alternatives=n % 2).json(), repeats))
    assert [answer["text"] for answer in answers] == ["բարև ձեզ\n" * n for n in repeats]
    assert [len(answer["words"]) for answer in answers] == [2 * n * (n % 2) for n in repeats]


def test_every_model_and_route_is_described(server):
    assert [model["name"] for model in server.get("/api/models").json()] == ["ru-vi", "hy-2", "hy", "el", "ru"]
    assert set(server.get("/openapi.json").json()["paths"]) == {
        f"/api/{n}" for n in ("models", "translit", "translate", "convert")
    }
    assert translit(server, "tun", model="hy-2", alternatives=2).json() == {"text": "տուն", "words": []}


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("translit", b'{"text": 5}', 422, "body.text"),
        ("translit", b'{"text": "barev", "lang": "hy"}', 422, "body.lang"),
        ("translit", b'{"text": "barev \\ud83d"}', 422, "unicode"),
        ("translit", b'{"text": "barev', 422, "JSON"),
        ("translit", b'{"text": "barev", "model": "hyy"}', 404, "did you mean 'hy'"),
        ("translit", b" " * 1_000_001, 413, "1,000,000"),
        ("translit", iter([b" " * 600_000] * 2), 413, "1,000,000"),
        ("convert?name=barev.csv", b"a,b", 400, "name the column"),
        ("convert?name=barev.txt", b"ok\n\xff", 400, "line 2: not UTF-8"),
    ],
    ids=range(9),
)
def test_a_bad_request_is_told_why(server, path, body, status, cause):
    answer = server.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == status and cause in answer.json()["detail"]


def test_a_files_name_stays_text_in_the_header(server):
    answer = server.post("/api/convert", params={"name": 'a"\r\nX: é.txt', "model": "hy"}, content=b"barev")
    assert answer.text == "բարև"
    assert answer.headers["Content-Disposition"] == "attachment; filename*=UTF-8''a%22%0D%0AX%3A%20%C3%A9.native.txt"


@pytest.fixture
def page(server, browser):
    opened, requests = browser.new_page(bypass_csp=True), []
    opened.on("request", lambda request: requests.append(request.url))
    opened.goto(str(server.base_url))
    opened.select_option("#model", "hy")
    yield opened
    assert all(url.removeprefix("blob:").startswith((str(server.base_url), "data:")) for url in requests)
    opened.close()


def test_text_converts_as_it_is_typed_and_stays_text(page):
    page.locator("#input").press_sequentially("😀 barev dzez")
    expect(page.locator("#output")).to_have_text("😀 բարև ձեզ")
    page.fill("#input", "https://a.org/<script>window.ran=1</script><img/src=x/onerror=window.ran=1>")
    expect(page.locator("#output")).to_contain_text("<script>window.ran=1</script>")
    assert page.evaluate("window.ran") is None and page.locator("#output *").count() == 0


def test_a_click_or_the_keyboard_picks_an_alternative(page):
    page.fill("#input", "😀 shat, der")
    word = page.locator("#output .uncertain").last
    first = word.inner_text()
    word.click()
    page.get_by_role("menuitem").nth(1).click()
    second = word.inner_text()
    assert {first, second} == {"դեռ", "դեր"}
    page.fill("#input", "😀 shat, der.")
    expect(page.locator("#output")).to_have_text(f"😀 շատ, {second}.")
    word.focus()
    for key in ("Enter", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    top = page.get_by_role("menuitem").first.inner_text().split()[0]
    page.keyboard.press("Enter")
    expect(word).to_have_text(top)
    expect(word).to_be_focused()


def test_a_dropped_file_comes_back_converted(page):
    page.fill("#field", "text")
    files = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['id,text\\n1,barev\\n'], 'a.csv')); return d }"
    )
    with page.expect_download(timeout=60_000) as download:
        page.dispatch_event("#drop", "drop", {"dataTransfer": files})
    assert download.value.suggested_filename == "a.native.csv"
    assert download.value.path().read_text("utf-8") == "id,text,text_native\n1,barev,բարև\n"


def test_the_second_tab_translates(page):
    page.get_by_role("tab", name="Translate").click()
    page.fill("#input", "Это мой дом.")
    expect(page.locator("#output")).to_have_text("Đây là nhà của tôi.", timeout=60_000)
