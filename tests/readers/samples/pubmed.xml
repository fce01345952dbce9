<?xml version="1.0" ?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Invented Conference</Title></Journal>
<ArticleTitle>Tidy Nets: Sorting Socks with Sparse Attention</ArticleTitle>
<Abstract><AbstractText>We propose TidyNet, a sparse model that sorts socks by colour and size. On the invented SockBench it reaches 91.5% accuracy, and it is twice as fast as the "dense" baseline; the code is public.</AbstractText></Abstract>
<AuthorList><Author><LastName>Author</LastName><ForeName>Ann</ForeName></Author><Author><LastName>Writer</LastName><ForeName>Bé</ForeName></Author></AuthorList></Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1234/tidy.1</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2025</Year></PubDate></JournalIssue><Title>Invented Conference</Title></Journal>
<ArticleTitle>A Naïve Baseline for Counting Clouds</ArticleTitle>
<Abstract><AbstractText>Counting clouds is hard – they merge and split. We show that a naïve counter with $k=3$ thresholds matches large models on the invented CloudCount dataset, at a tenth of the cost.</AbstractText></Abstract>
<AuthorList><Author><LastName>Placeholder</LastName><ForeName>Cy</ForeName></Author></AuthorList></Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1234/cloud.2</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
</PubmedArticleSet>
