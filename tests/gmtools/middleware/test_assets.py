import gzip

from django.test import Client


def test_the_stylesheet_arrives_joined_and_without_comments():
    response = Client().get("/static/css/every-page.css")
    assert response["Content-Type"] == "text/css; charset=utf-8"
    assert response.text.index("--paper:") < response.text.index(".print-page")
    assert "@import" not in response.text
    assert "/*" not in response.text


def test_a_script_is_sent_again_only_if_it_has_changed():
    url = "/static/js/shared.js"
    response = Client().get(url)
    assert response.text.startswith("export const byId=")
    assert Client().get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304
    assert Client().get(url, headers={"If-None-Match": '"older"'}).status_code == 200


def test_a_browser_that_takes_gzip_gets_the_same_text_compressed():
    url = "/static/js/shared.js"
    response = Client().get(url, headers={"Accept-Encoding": "gzip, deflate"})
    assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
    assert gzip.decompress(response.content) == Client().get(url).content
