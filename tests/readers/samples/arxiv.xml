<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
<title>arXiv Query</title>
<entry>
<id>http://arxiv.org/abs/9912.99990v2</id>
<published>2024-05-14T00:00:00Z</published>
<title>Tidy Nets: Sorting Socks with Sparse Attention</title>
<summary>  We propose TidyNet, a sparse model that sorts socks by colour and size.
On the invented SockBench it reaches 91.5% accuracy, and it is twice as
fast as the "dense" baseline; the code is public.
</summary>
<author><name>Ann Author</name></author>
<author><name>Bé Writer</name></author>
<arxiv:doi>10.1234/tidy.1</arxiv:doi>
<arxiv:journal_ref>Invented Conference</arxiv:journal_ref>
</entry>
<entry>
<id>http://arxiv.org/abs/9912.99991v2</id>
<published>2025-05-14T00:00:00Z</published>
<title>A Naïve Baseline for Counting Clouds</title>
<summary>  Counting clouds is hard – they merge and split. We show that a naïve
counter with $k=3$ thresholds matches large models on the invented
CloudCount dataset, at a tenth of the cost.
</summary>
<author><name>Cy Placeholder</name></author>
<arxiv:doi>10.1234/cloud.2</arxiv:doi>
<arxiv:journal_ref>Invented Conference</arxiv:journal_ref>
</entry>
</feed>
