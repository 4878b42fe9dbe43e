<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{{ figure.alt }}" viewBox="0 0 {{ figure.width }} {{ figure.height }}" width="{{ figure.width * 1.15 }}mm" font-size="2.8" font-family="serif" text-anchor="middle">
<title>{{ figure.alt }}</title>
{% for x1, y1, x2, y2, weight in figure.lines %}
<line x1="{{ x1 }}" y1="{{ y1 }}" x2="{{ x2 }}" y2="{{ y2 }}" stroke="{{ ['#d7d7d7', '#000', '#1e5096'][weight] }}" stroke-width="{{ [0.12, 0.18, 0.3][weight] }}"/>
{% endfor %}
{% for x, y in figure.dots %}
<circle cx="{{ x }}" cy="{{ y }}" r="0.8"/>
{% endfor %}
{% for x, y, text in figure.labels %}
<text x="{{ x }}" y="{{ y }}" dy="0.9">{{ text | replace("-", "−") }}</text>
{% endfor %}
</svg>
