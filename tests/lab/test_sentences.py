"""How a script fills the sentences that its page's template holds."""

PAGE = """<div hidden>
<span data-says="pasted">Pasted <b>{count}</b> rows of {name}.</span>
<span data-says="pasted.one">Pasted one row of {name}.</span>
<span data-says="done">Done.</span>
</div><p></p>"""
RENDER_SENTENCES = """([page, sentences]) => {
  document.body.innerHTML = page;
  document.documentElement.lang = "ja"; // A host site's language, which has no singular.
  new MessageCatalog(document.body).render(document.querySelector("p"), ...sentences);
  return document.querySelector("p").innerHTML;
}"""


def test_sentences_keep_their_markup_and_take_values_as_text(modules):
    page = modules("parts/messages")
    many = {"messageKey": "pasted", "values": {"count": 1200, "name": "<i>{count}"}}
    assert page.evaluate(RENDER_SENTENCES, [PAGE, [many, {"messageKey": "done"}]]) == (
        "Pasted <b>1,200</b> rows of &lt;i&gt;{count}. Done."
    )
    one = {"messageKey": "pasted", "values": {"count": 1, "name": "x"}}
    assert page.evaluate(RENDER_SENTENCES, [PAGE, [one]]) == "Pasted one row of x."
