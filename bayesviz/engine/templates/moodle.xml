<?xml version="1.0" encoding="UTF-8"?>
{# Each CDATA section holds HTML. Escaping turns every > in a text into &gt;, so no text can end its section. #}
<quiz>
{% for category, questions in categories.items() %}
<question type="category"><category><text>{{ category }}</text></category></question>
{% for question in questions %}
{% set solution = question.solution %}
<question type="numerical">
<name><text>{{ question.name }}</text></name>
<questiontext format="html"><text><![CDATA[<p>{{ text(solution.setup) }}</p>
{% for table in solution.given %}
<table class="table table-sm table-bordered w-auto"><caption style="caption-side: top">{{ text(table.title) }}</caption>
<thead><tr>{% for name in table.columns %}<th scope="col">{{ text(name) }}</th>{% endfor %}</tr></thead>
<tbody>
{% for row in table.rows %}
<tr>{% for cell in row %}<td>{{ text(cell | cell) }}</td>{% endfor %}</tr>
{% endfor %}
</tbody></table>
{% endfor %}
<p><strong>{{ text(solution.answer.question) }}</strong></p>
<p>{{ question.rounding }}</p>]]></text></questiontext>
{# Formulas are TeX for Moodle's MathJax filter, as its HTML cleaner knows no MathML. #}
<generalfeedback format="html"><text><![CDATA[
{% for step in solution.working %}
<p>{{ text(step.sentence) }}</p>
{% if step.latex %}
<p>\( {{ step.latex | latex }} \)</p>
{% endif %}
{% endfor %}
<p>{{ text(question.answer_sentence) }}</p>]]></text></generalfeedback>
<defaultgrade>1</defaultgrade>
<penalty>0.3333333</penalty>
{% for range in question.ranges %}
<answer fraction="{{ range.grade_percent }}"><text>{{ "{:f}".format(range.centre) }}</text><tolerance>{{ "{:f}".format(range.tolerance) }}</tolerance>
<feedback format="html"><text><![CDATA[<p>{{ text(range.feedback) }}</p>]]></text></feedback></answer>
{% endfor %}
<answer fraction="0"><text>*</text><tolerance>0</tolerance>
<feedback format="html"><text><![CDATA[<p>{{ default_feedback }}</p>]]></text></feedback></answer>
<unitgradingtype>0</unitgradingtype>
<showunits>3</showunits>{# 3 means no units, so that 3/10 is not read as 3 with the unit /10 #}

<hint format="html"><text><![CDATA[<p>{{ text(solution.hint) }}</p>]]></text></hint>
</question>
{% endfor %}
{% endfor %}
</quiz>
