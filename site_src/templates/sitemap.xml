<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for each in languages %}
{% for address in addresses | sort %}
<url><loc>{{ options.base_url }}{{ each.home }}{{ address }}</loc></url>
{% endfor %}
{% endfor %}
</urlset>
